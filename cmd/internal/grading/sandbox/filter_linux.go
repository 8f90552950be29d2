package sandbox

import (
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// The filter is assembled here because go-seccomp-bpf cannot mask an argument,
// and takes an argument for the number of the call once a test of it has failed.

// An action is what seccomp does with a system call.
type action uint32

const (
	allow action = unix.SECCOMP_RET_ALLOW
	ask   action = unix.SECCOMP_RET_USER_NOTIF // the supervisor
)

func failWith(err unix.Errno) action { return unix.SECCOMP_RET_ERRNO | action(err) }

// A callRule decides the calls that pass all its conditions. The first rule that applies wins.
type callRule struct {
	calls  string // their names; those that this processor lacks are left out
	action action
	when   []condition
}

// A condition holds if some bits of an argument have a value. It sees the low 32 bits,
// which are all that the kernel heeds in the arguments tested here.
type condition struct{ argument, mask, value uint32 }

func equals(argument, value uint32) condition { return condition{argument, math.MaxUint32, value} }

func hasBits(argument, bits uint32) condition { return condition{argument, bits, bits} }

func lacksBits(argument, bits uint32) condition { return condition{argument, bits, 0} }

func on(calls string, act action, when ...condition) callRule { return callRule{calls, act, when} }

// The offsets in struct seccomp_data. All the processors that package arch has tables for are little-endian.
const (
	numberOffset    = 0
	processorOffset = 4
	argumentsOffset = 16
)

func load(offset uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
}

func keepBits(mask uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: mask}
}

// compare skips so many instructions, at most 255.
func compare(value uint32, ifEqual, otherwise int) unix.SockFilter {
	const code = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
	return unix.SockFilter{Code: code, K: value, Jt: uint8(ifEqual), Jf: uint8(otherwise)}
}

func finish(act action) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: uint32(act)}
}

// assemble returns a filter under which a call that no rule decides seems to be missing from the kernel.
// Libraries then use an older one. That also keeps out what later kernels add, and other instruction sets.
func assemble(processor *arch.Info, rules ...[]callRule) []unix.SockFilter {
	missing := finish(failWith(unix.ENOSYS))
	filter := []unix.SockFilter{load(processorOffset), compare(uint32(processor.ID), 1, 0), missing}
	for _, rule := range slices.Concat(rules...) {
		decision := rule.decision()
		for numbers := range slices.Chunk(callNumbers(processor, rule.calls), math.MaxUint8) {
			filter = append(filter, load(numberOffset))
			last := len(numbers) - 1
			for i, number := range numbers[:last] {
				filter = append(filter, compare(number, last-i, 0))
			}
			filter = append(filter, compare(numbers[last], 0, len(decision)))
			filter = append(filter, decision...)
		}
	}
	return append(filter, missing)
}

// decision returns instructions that end in the rule's action, and skip past their end if a condition fails.
func (r callRule) decision() []unix.SockFilter {
	rest := []unix.SockFilter{finish(r.action)}
	for _, c := range slices.Backward(r.when) {
		argument := load(argumentsOffset + 8*c.argument)
		rest = slices.Insert(rest, 0, argument, keepBits(c.mask), compare(c.value, 0, len(rest)))
	}
	return rest
}

func callNumbers(processor *arch.Info, names string) (numbers []uint32) {
	for name := range strings.FieldsSeq(names) {
		if number, known := processor.SyscallNames[name]; known {
			numbers = append(numbers, uint32(number))
		}
	}
	return numbers
}

// install puts the calling thread under a filter, and returns what seccomp(2) does.
func install(filter []unix.SockFilter, flags uintptr) (int, error) {
	// Without this flag, kernels before 5.16 slow a filtered program down, as a guard against speculation.
	flags |= unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	const operation = unix.SECCOMP_SET_MODE_FILTER
	result, _, err := unix.Syscall(unix.SYS_SECCOMP, operation, flags, uintptr(unsafe.Pointer(&program)))
	if err != 0 {
		return -1, err
	}
	return int(result), nil
}
