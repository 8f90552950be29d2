//go:build !linux

package forecast

import "errors"

func freeAddresses() (uint64, error) { return 0, errors.ErrUnsupported }
