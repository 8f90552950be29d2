//go:build unix && !linux && !darwin

package sandbox

import "errors"

const (
	locale     = "C.UTF-8"
	maxrssUnit = 1 << 10
)

func systemFiles() []string { return nil }

func (launch) launcher() ([]string, error) { return nil, errors.ErrUnsupported }

func (launch) restrict() error { return errors.ErrUnsupported }

func usageOf(int, Limits) usage { return usage{} }
