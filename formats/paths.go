package formats

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/hibana-go/hibana/formats/internal/document"
)

// slashes also mends a Windows path typed into JSON, where the "\f" of
// "art\fire.png" has been read as a form feed.
var slashes = strings.NewReplacer(`\`, "/", "\b", "/b", "\f", "/f", "\n", "/n", "\r", "/r", "\t", "/t")

// find returns the path within the file system of an image that the effect
// file names. It tries the name as written, beside the effect file and then
// from the root, and then ever shorter tails of it beside the effect file, as
// suits a path from someone else's disk.
func (l *loader) find(name string) (string, error) {
	const longestPath, longestTail = 4096, 8 // bytes, folders
	if len(name) > longestPath {
		return "", errors.New("is too long to be a file's name")
	}
	written := path.Clean(slashes.Replace(strings.Trim(name, " \u00a0")))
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
		return "", errors.New("is outside the folder that is being read")
	}
	return "", errors.New("is not found")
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
