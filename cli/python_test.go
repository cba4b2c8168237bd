//go:build integration

package cli_test

import "testing"

func TestThereAndBackWithPython(t *testing.T) { runScripts(t, "testdata/python") }
