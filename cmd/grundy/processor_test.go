package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// The machine code of rules and the assembly of heap games must give the same answers on processors, here QEMU's
// models, that lack SSE4.1 (qemu64), POPCNT (Penryn), LZCNT and AVX2 (Nehalem), or only LZCNT or BMI.
func TestOlderProcessorsGiveTheSameAnswers(t *testing.T) {
	qemu, err := exec.LookPath("qemu-x86_64")
	if err != nil || runtime.GOARCH != "amd64" || testing.Short() {
		t.Skip("this is a long test, which needs amd64 and qemu-x86_64 (Debian's qemu-user)")
	}
	t.Parallel()
	grundy, err := exec.LookPath("grundy")
	if err != nil {
		t.Fatal(err)
	}
	const source = "def moves(n): return [n - k for k in (1, n.bit_count(), n.bit_length()) if 0 < k <= n]\n"
	rules := filepath.Join(t.TempDir(), "bits.py")
	if err := os.WriteFile(rules, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{
		{"solve", rules, "5000", "--json"},
		{"period", "0.6", "--max", "10000", "--format", "bfile"},
	} {
		want, err := exec.Command(grundy, args...).Output()
		if err != nil {
			t.Fatal(args, err)
		}
		for _, model := range []string{"qemu64", "Penryn", "Nehalem", "Haswell,-abm", "Haswell,-bmi1,-bmi2"} {
			emulated := append([]string{"-cpu", model, grundy}, args...)
			got, err := exec.Command(qemu, emulated...).Output()
			if err != nil || !bytes.Equal(got, want) {
				t.Errorf("%v on %s: got %.200q, %v; want %.200q", args, model, got, err, want)
			}
		}
	}
}
