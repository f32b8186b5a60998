package formats

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/hibana-go/hibana/formats/internal/document"
)

// slashes also mends a Windows path typed into JSON, where the "\f" of
// "art\fire.png" has been read as a form feed.
var slashes = strings.NewReplacer(`\`, "/", "\b", "/b", "\f", "/f", "\n", "/n", "\r", "/r", "\t", "/t")

const longestPath, longestTail = 4096, 8 // bytes, folders

var (
	errNotFound = errors.New("is not found")
	errOutside  = errors.New("is outside the folder that is being read")
)

func isNotFound(err error) bool { return errors.Is(err, errNotFound) || errors.Is(err, errOutside) }

func cleanPath(name string) string { return path.Clean(slashes.Replace(strings.Trim(name, " \u00a0"))) }

// find returns the path within the file system of an image that the effect
// file names. It tries the name as written, beside the effect file and then
// from the root, and then ever shorter tails of it beside the effect file, as
// suits a path from someone else's disk.
func (l *loader) find(name string) (string, error) {
	if len(name) > longestPath {
		return "", errors.New("is too long to be a file's name")
	}
	written := cleanPath(name)
	folder := path.Dir(l.name)
	candidates := []string{path.Join(folder, written), written}
	parts := strings.Split(written, "/")
	for i := max(1, len(parts)-longestTail); i < len(parts); i++ {
		candidates = append(candidates, path.Join(folder, path.Join(parts[i:]...)))
	}
	if path.Ext(written) == "" { // the name of a region in an atlas
		candidates = append(candidates, candidates[0]+".png")
	}
	// Tabs round a name are only space, once no path has been found in them.
	candidates = append(candidates, path.Join(folder, slashes.Replace(document.Trim(name))))
	// The spaces may really be in the file's name. A backslash is never passed on,
	// since a file system may take it for a separator.
	if exact := path.Join(folder, name); fs.ValidPath(exact) && slashes.Replace(name) == name && l.isFile(exact) {
		return exact, nil
	}
	for _, candidate := range candidates {
		if !fs.ValidPath(candidate) {
			continue
		}
		if l.isFile(candidate) {
			return candidate, nil
		}
		if found := l.inAnyCase(candidate); found != "" && l.isFile(found) {
			return found, nil
		}
	}
	if !fs.ValidPath(candidates[0]) {
		return "", errOutside
	}
	return "", errNotFound
}

// nearbyFolders lists where a game may keep an effect's images: the effect's folder
// and the two above it, each followed by the folders within it. Those in one group
// are equally near.
func (l *loader) nearbyFolders() [][]string {
	const levels, mostInGroup = 3, 100
	if l.nearby != nil {
		return l.nearby
	}
	from := ""
	for folder := path.Dir(l.name); folder != from && len(l.nearby) < 2*levels; from, folder = folder, path.Dir(folder) {
		var within []string
		entries, _ := fs.ReadDir(l.fsys, folder) // what cannot be listed is not found
		for _, entry := range entries {
			if name := path.Join(folder, entry.Name()); entry.IsDir() && name != from && entry.Name()[0] != '.' && len(within) < mostInGroup {
				within = append(within, name)
			}
		}
		l.nearby = append(l.nearby, []string{folder}, within)
	}
	return l.nearby
}

// findNearby returns the path of an image in a nearby folder. The one that matches
// more of the name's folders wins, and then the nearer.
func (l *loader) findNearby(name string) (string, error) {
	parts := strings.Split(cleanPath(name), "/")
	if last := &parts[len(parts)-1]; path.Ext(*last) == "" {
		*last += ".png"
	}
	for i := max(0, len(parts)-longestTail); i < len(parts); i++ {
		tail := strings.Join(parts[i:], "/")
		if !fs.ValidPath(tail) {
			continue
		}
		for _, group := range l.nearbyFolders() {
			var found []string
			for _, folder := range group {
				if file := l.inAnyCase(path.Join(folder, tail)); file != "" && l.isFile(file) {
					found = append(found, file)
				}
			}
			if len(found) > 1 {
				return "", fmt.Errorf("could be %s or %s", document.Quote(found[0]), document.Quote(found[1]))
			} else if len(found) == 1 {
				return found[0], nil
			}
		}
	}
	return "", errNotFound
}

// inOtherFolder says that a name gives its image's folder, and one of another name
// was found. A path from someone else's disk says nothing of the game's folders.
func inOtherFolder(name, found string) bool {
	written := cleanPath(name)
	folder := path.Base(path.Dir(written))
	if folder == "." || folder == ".." || path.IsAbs(written) || strings.Contains(written, ":") {
		return false
	}
	return !strings.EqualFold(folder, path.Base(path.Dir(found)))
}

func (l *loader) isFile(name string) bool {
	info, err := fs.Stat(l.fsys, name)
	return err == nil && info.Mode().IsRegular()
}

// inAnyCase returns the one path that differs only in letter case, or "".
func (l *loader) inAnyCase(name string) string {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, listed := l.folders[found]
		if !listed {
			entries = map[string]string{}
			list, _ := fs.ReadDir(l.fsys, found) // what cannot be listed is not found
			for _, entry := range list {
				lower, spelt := strings.ToLower(entry.Name()), entry.Name()
				if _, twice := entries[lower]; twice {
					spelt = ""
				}
				entries[lower] = spelt
			}
			l.folders[found] = entries
		}
		entry := entries[strings.ToLower(part)]
		if entry == "" {
			return ""
		}
		found = path.Join(found, entry)
	}
	return found
}
