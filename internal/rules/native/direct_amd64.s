//go:build unix && !purego

#include "textflag.h"

// The frame is there so that the assembler saves BP. Go expects no other register to be kept.
// func enter(code *byte, memory *int64, stack []int64) (trapped bool)
TEXT ·enter(SB), NOSPLIT, $8-41
	MOVQ code+0(FP), CX
	MOVQ memory+8(FP), R15
	MOVQ stack_base+16(FP), AX
	MOVQ stack_len+24(FP), DX
	LEAQ (AX)(DX*8), AX
	CALL CX
	MOVB AX, trapped+40(FP)
	RET
