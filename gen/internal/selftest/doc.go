// Package selftest is the test that queensgen -test writes. The generator joins the
// tests here that fit a variant with its adapter_test.go, and adds tables of the
// generated names. standin_test.go takes the place of those, so that the test is
// compiled and run here as well.
package selftest
