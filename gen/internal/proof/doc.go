// Package proof is the test that queensgen -test writes. The generator joins
// entries_test.go and properties_test.go with a variant's adapter_test.go, and
// adds a table of the generated functions. standin_test.go takes the place of
// those two, so that the test is compiled and run here as well.
package proof
