package genpkg

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// goMod gives the module the name of [CPUPackage]'s own, so that a copy of that package
// beside the solver is found with no download and no other folder.
const goMod = "module golang.org/x/sys\n\ngo 1.23\n"

// DriverFile is the name of the driver in a [Package.Module].
const DriverFile = "driver.go"

// Module returns the files of a module in which the package is a program, by their paths in it.
// The driver is the source of its main function, and joins the package.
// If the package NeedsCPU, cpuDir is the folder of [CPUPackage].
func (p *Package) Module(driver []byte, cpuDir string) (map[string][]byte, error) {
	files := map[string][]byte{"go.mod": []byte(goMod), DriverFile: driver}
	for _, f := range p.files {
		name := strings.ToLower(f.name)           // go takes no file that ends in .GO
		if !strings.HasPrefix(name, filePrefix) { // go reads a meaning into some names
			name = filePrefix + "solver.go"
		}
		files[name] = f.inPackageMain()
	}
	if !p.NeedsCPU {
		return files, nil
	}
	entries, err := os.ReadDir(cpuDir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name := entry.Name()
		isSource := filepath.Ext(name) == ".go" || filepath.Ext(name) == ".s"
		if !entry.Type().IsRegular() || !isSource {
			continue
		}
		files[filepath.Join("cpu", name)], err = os.ReadFile(filepath.Join(cpuDir, name))
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// inPackageMain returns the text of the file with its package clause changed, if it has one.
func (f file) inPackageMain() []byte {
	if f.syntax == nil {
		return f.text
	}
	from, to := f.syntax.Name.Pos()-f.syntax.FileStart, f.syntax.Name.End()-f.syntax.FileStart
	return slices.Concat(f.text[:from], []byte("main"), f.text[to:])
}
