; The first pad's port, read bit by bit, and the reset vector: see pad.c.

        .p816
        .include "hardware.inc"
        .export _pad_is_latched, _latch_pad, _reset_console

JOYSER0 = $4016

; A pad sends 1 after its 16 bits, but repeats B while it is latched. So B must not be held.
.proc _pad_is_latched
        ldx #17
@next:  lda JOYSER0
        dex
        bne @next
        and #1
        eor #1
        rts
.endproc

.proc _latch_pad
        lda #1
        sta JOYWR
        rts
.endproc

.proc _reset_console
        jmp ($FFFC)
.endproc
