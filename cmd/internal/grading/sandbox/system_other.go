//go:build unix && !linux && !darwin

package sandbox

import (
	"errors"
	"syscall"
)

const (
	locale     = "C.UTF-8"
	maxrssUnit = 1 << 10
)

func systemFiles() []string { return nil }

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func (launch) launcher() ([]string, error) { return nil, errors.ErrUnsupported }

func (launch) restrict() error { return errors.ErrUnsupported }

func (members) usage(Limits) usage { return usage{} }
