package source

import (
	"cmp"
	"embed"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
)

//go:embed drivers
var drivers embed.FS

// writeCopies writes what the templates make of the entry and its files, and adds the places that name them.
func (b *Build) writeCopies(entry *unit) error {
	l := b.tools.language
	var patterns []string
	for _, name := range l.templates {
		patterns = append(patterns, "drivers/"+name)
	}
	copier, err := template.ParseFS(drivers, patterns...)
	if err != nil {
		return err
	}
	var sources []string
	units := append([]*unit{entry}, entry.Beside...)
	for _, u := range units {
		name := u.name
		if u.inferred && l.copyName != nil && u.publicClass() != "" {
			name = path.Join(path.Dir(name), l.copyName(u))
		}
		if _, err := b.execute(copier, u, name, true); err != nil {
			return err
		}
		if u == entry || l.compilesApart(u, units) {
			sources = append(sources, filepath.Join(b.folder(), name))
		}
	}
	start := sources[0]
	for _, support := range copier.Templates() {
		name := support.Name()
		if path.Ext(name) == ".tmpl" {
			continue
		}
		if wrote, err := b.execute(support, entry, name, false); err != nil {
			return err
		} else if wrote && strings.HasPrefix(name, "queens_driver") {
			start = filepath.Join(b.folder(), name)
		}
	}
	class := cmp.Or(entry.Class, "Main")
	if entry.Function != "" {
		class = "QueensDriver"
	}
	class = strings.TrimPrefix(entry.Package+"."+class, ".")
	b.places = slices.Insert(b.places, 0, "{entry}", start, "{sources}", strings.Join(sources, "\x00"), "{class}", class) // the first pair for a place counts
	return nil
}

func (b *Build) execute(t *template.Template, u *unit, name string, evenEmpty bool) (wrote bool, err error) {
	var text strings.Builder
	if err := t.Execute(&text, u); err != nil || text.Len() == 0 && !evenEmpty {
		return false, err
	}
	return true, b.write(name, []byte(text.String()))
}

// write puts a file among the copies. A compiler may have been there before, so it follows no link out.
func (b *Build) write(name string, text []byte) error {
	root, err := os.OpenRoot(b.dir)
	if err != nil {
		return err
	}
	name = filepath.Join(filepath.Base(b.folder()), name)
	return errors.Join(root.MkdirAll(filepath.Dir(name), 0o700), root.WriteFile(name, text, 0o600), root.Close())
}
