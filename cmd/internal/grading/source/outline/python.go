package outline

import _ "embed"

// PythonScript outlines Python files, with the parser of the runtime that will run them. It runs none of their code.
//
// It reads the files that are named 0, 1, 2 and so on in its working folder, and prints a list of [Outline] as JSON.
// An import is spelled as a dotted name, such as "..rules.safe".
//
//go:embed outline.py
var PythonScript string
