// Hibana edits, views, renders, checks and converts particle effects.
//
// Usage:
//
//	hibana edit [FILE]
//	hibana view FILE
//	hibana render -o OUT FILE
//	hibana check FILE...
//	hibana convert -o OUT.json FILE
//	hibana inspect FILE
//
// FILE is an effect file in any format that package formats reads, or the name
// of a preset. Run "hibana COMMAND -h" for a command's flags.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/hibana-go/hibana/presets"
)

// Exit codes.
const (
	exitOK = iota
	exitFailed
	exitUsage
)

// A console is where a command writes.
type console struct{ out, err io.Writer }

func (c console) print(format string, args ...any) { _, _ = fmt.Fprintf(c.out, format, args...) }

func (c console) complain(format string, args ...any) { _, _ = fmt.Fprintf(c.err, format, args...) }

type command struct {
	name, arguments, summary string
	manyFiles                bool
	// define adds the command's flags, and returns what runs it.
	define func(flags *flag.FlagSet) func(c console, files []string) error
}

var commands = []command{
	{"edit", "[FILE]", "make an effect by eye, in a browser", false, defineEdit},
	{"view", "FILE", "show an effect in a window, and reload it on save", false, defineView},
	{"render", "-o OUT FILE", "draw an effect as a PNG, a GIF or a sprite sheet", false, defineRender},
	{"check", "FILE...", "report errors and warnings in effects and snapshots", true, defineCheck},
	{"convert", "-o OUT.json FILE", "write an effect as Hibana's JSON, with its images beside it", false, defineConvert},
	{"inspect", "FILE", "print a snapshot's header", false, defineInspect},
}

// A usageError is a mistake in the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

// errReported is a failure that the command has already explained.
var errReported = errors.New("already reported")

func main() { os.Exit(run(console{os.Stdout, os.Stderr}, os.Args[1:])) }

func run(c console, args []string) int {
	if len(args) == 0 {
		c.complain("%s", usage())
		return exitUsage
	}
	if slices.Contains([]string{"-h", "-help", "--help", "help"}, args[0]) {
		if len(args) > 1 && args[1] != "-h" {
			return run(c, []string{args[1], "-h"})
		}
		c.print("%s", usage())
		return exitOK
	}
	i := slices.IndexFunc(commands, func(cmd command) bool { return cmd.name == args[0] })
	if i < 0 {
		c.complain("hibana: %q is not a command\n\n%s", args[0], usage())
		return exitUsage
	}
	var misuse usageError
	switch err := commands[i].run(c, args[1:]); {
	case err == nil:
		return exitOK
	case errors.As(err, &misuse):
		c.complain("hibana %s: %v\nRun \"hibana %[1]s -h\" for help.\n", args[0], err)
		return exitUsage
	case !errors.Is(err, errReported):
		c.complain("hibana: %v\n", err)
	}
	return exitFailed
}

func (cmd command) run(c console, args []string) error {
	flags := flag.NewFlagSet(cmd.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	action := cmd.define(flags)
	files, err := parseAnywhere(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		c.print("Usage: hibana %s [flags] %s\n\n%s%s.\n\n", cmd.name, cmd.arguments, strings.ToUpper(cmd.summary[:1]), cmd.summary[1:])
		flags.SetOutput(c.out)
		flags.PrintDefaults()
		return nil
	case err != nil:
		return usageError(err.Error())
	case len(files) == 0 && cmd.arguments != "[FILE]":
		return usageError("no FILE was given")
	case len(files) > 1 && !cmd.manyFiles:
		return usageError(fmt.Sprintf("takes one FILE, but got %q", files))
	}
	return action(c, files)
}

// parseAnywhere lets flags follow files, up to a "--".
func parseAnywhere(flags *flag.FlagSet, args []string) (files []string, err error) {
	var literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return append(files, literal...), nil
		}
		files, args = append(files, flags.Arg(0)), flags.Args()[1:]
	}
}

func usage() string {
	var text strings.Builder
	text.WriteString("Usage: hibana COMMAND [flags] FILE\n\n")
	for _, cmd := range commands {
		fmt.Fprintf(&text, "  %-26s%s\n", cmd.name+" "+cmd.arguments, cmd.summary)
	}
	text.WriteString("\nFILE is Hibana's JSON, a .pex, a .plist, a libGDX .p, pixi's JSON, or a preset:\n")
	text.WriteString(wrap(strings.Join(presets.Names(), ", "), 90, "  "))
	text.WriteString("\n\nRun \"hibana COMMAND -h\" for a command's flags.\n")
	return text.String()
}

// wrap breaks text into indented lines of up to width characters.
func wrap(text string, width int, indent string) string {
	var lines []string
	for rest := []rune(text); len(rest) > 0; {
		end := min(len(rest), max(width-len(indent), 1))
		for space := end; end < len(rest) && space > 0; space-- {
			if rest[space] == ' ' {
				end = space + 1
				break
			}
		}
		lines, rest = append(lines, indent+strings.TrimSpace(string(rest[:end]))), rest[end:]
	}
	return strings.Join(lines, "\n")
}
