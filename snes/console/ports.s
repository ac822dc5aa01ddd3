; Writes to the picture processor. They are not in C because cc65 ignores `volatile`, and may drop
; one of two stores to a register.

        .p816
        .smart
        .include "zeropage.inc"
        .include "hardware.inc"
        .import incsp2, popa
        .export _setColor, _bgSet, _grzi_video_seek, _grzi_video_put

; void setColor(u8 index, u16 color)
.proc _setColor
        pha
        jsr popa
        sta CGADD
        pla
        sta CGDATA
        stx CGDATA
        rts
.endproc

; void bgSet(u8 column, u8 row, u16 tile)
.proc _bgSet
        sta ptr1
        stx ptr1+1
        rep #$20
        lda (sp)                ; the row in the low byte, and the column in the high
        sta ptr2
        .repeat 5
        asl a
        .endrepeat
        and #31 << 5
        sta ptr3
        lda ptr2+1
        and #31
        ora ptr3
        ora #BG_MAP
        sta VMADD
        lda ptr1
        sta VMDATA
        sep #$20
        jmp incsp2
.endproc

; void grzi_video_seek(u16 word)
.proc _grzi_video_seek
        sta VMADD
        stx VMADD+1
        rts
.endproc

; void grzi_video_put(u16 value)
.proc _grzi_video_put
        sta VMDATA
        stx VMDATA+1
        rts
.endproc
