package sweep

// A kernelPath is the kernels for one kind of processor.
type kernelPath struct {
	name    string
	usable  bool // on this processor
	kernels *kernels
}

func fastestKernels() *kernels {
	for _, path := range kernelPaths {
		if path.usable {
			return path.kernels
		}
	}
	return &portableKernels
}
