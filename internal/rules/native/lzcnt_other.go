//go:build !amd64 || purego

package native

func hasLZCNT() bool { return false }
