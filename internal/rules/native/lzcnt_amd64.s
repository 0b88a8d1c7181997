//go:build !purego

#include "textflag.h"

// func lzcnt(word uint64) uint64
TEXT ·lzcnt(SB), NOSPLIT, $0-16
	MOVQ   word+0(FP), AX
	LZCNTQ AX, AX
	MOVQ   AX, ret+8(FP)
	RET
