//go:build amd64 && !purego && !race

#include "textflag.h"

// extractBits is gatherPlainly with PEXT, which packs the bits under a mask in one step.
TEXT ·extractBits(SB), NOSPLIT, $0-72
	MOVQ keys+0(FP), DI
	MOVQ keyStride+8(FP), R8
	MOVQ numbers+16(FP), SI
	MOVQ stride+24(FP), R9
	MOVQ count+32(FP), CX
	MOVQ low+40(FP), R10
	MOVQ mask+48(FP), R11
	MOVQ shift+56(FP), R12
	XORQ DX, DX // the union

next:
	MOVQ  (SI), AX
	SUBQ  R10, AX
	ORQ   AX, DX
	PEXTQ R11, AX, AX
	SHLXQ R12, AX, AX
	ORQ   AX, (DI)
	LEAQ  (SI)(R9*8), SI
	LEAQ  (DI)(R8*8), DI
	DECQ  CX
	JNZ   next
	MOVQ  DX, ret+64(FP)
	RET

// depositBits is scatterPlainly with PDEP, the inverse of PEXT.
TEXT ·depositBits(SB), NOSPLIT, $0-56
	MOVQ numbers+0(FP), DI
	MOVQ stride+8(FP), R8
	MOVQ keys+16(FP), SI
	MOVQ keyStride+24(FP), R9
	MOVQ count+32(FP), CX
	MOVQ mask+40(FP), R11
	MOVQ shift+48(FP), R12

next:
	SHRXQ R12, (SI), AX
	PDEPQ R11, AX, AX
	ADDQ  AX, (DI)
	LEAQ  (SI)(R9*8), SI
	LEAQ  (DI)(R8*8), DI
	DECQ  CX
	JNZ   next
	RET
