//go:build ruleguard

// Package gorules holds the project's own lint rules, which gocritic runs for golangci-lint.
package gorules

import "github.com/quasilyte/go-ruleguard/dsl"

// assignmentInHead refuses `if x = f(); x > 0`, which is easily read as a declaration that ends with the if.
// It matches each statement that can change a variable, and then asks where that statement stands.
func assignmentInHead(m dsl.Matcher) {
	m.Match(
		`$*_ = $*_`, `$_++`, `$_--`,
		`$_ += $_`, `$_ -= $_`, `$_ *= $_`, `$_ /= $_`, `$_ %= $_`,
		`$_ &= $_`, `$_ |= $_`, `$_ ^= $_`, `$_ &^= $_`, `$_ <<= $_`, `$_ >>= $_`,
	).
		Where(m["$$"].Node.Parent().Is("IfStmt") ||
			m["$$"].Node.Parent().Is("SwitchStmt") ||
			m["$$"].Node.Parent().Is("TypeSwitchStmt")).
		Report(`this changes an outer variable in the head of an if or a switch: give it a line of its own`)
}
