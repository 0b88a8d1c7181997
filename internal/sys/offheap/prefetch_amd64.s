//go:build !purego

#include "textflag.h"

// func Prefetch(cells, keys []uint64)
TEXT ·Prefetch(SB), NOSPLIT, $0-48
	MOVQ cells_base+0(FP), DI
	MOVQ cells_len+8(FP), BX
	MOVQ keys_base+24(FP), SI
	MOVQ keys_len+32(FP), CX
	TESTQ CX, CX
	JZ   done

next:
	MOVQ (SI), AX
	MULQ BX
	PREFETCHT0 (DI)(DX*8)
	PREFETCHT0 32(DI)(DX*8)
	ADDQ $8, SI
	DECQ CX
	JNZ  next

done:
	RET
