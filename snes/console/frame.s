; The vertical blank and the pad: see <snes/console.h>.

        .p816
        .smart
        .include "hardware.inc"
        .export nmi, _setScreenOn, _WaitForVBlank, _padHeld
        .export _frame_count, _lag_frames, _busiest_frame, _oamMemory, _oam_update_flag

        .bss
_oamMemory:       .res 544
_oam_update_flag: .res 1
_frame_count:     .res 2
_lag_frames:      .res 2
_busiest_frame:   .res 2
waiting:          .res 1        ; the game's work for this frame is done
pad:              .res 2

        .code

; It can interrupt any instruction of C, so it keeps off cc65's zero page.
.proc nmi
        rep #$30
        pha
        phx
        inc _frame_count
        lda waiting
        lsr a
        bcs @on_time
        inc _lag_frames
@on_time:
        sep #$20
        stz waiting
        lda RDNMI
        lda _oam_update_flag
        beq @busy
        stz _oam_update_flag
        ldx #0
        stx OAMADD
        dma _oamMemory, OAMDATA, 544, 0
        ; JOY1 holds garbage while the console reads the pad, for about as long as that copy takes.
        ; The reading starts up to 382 master cycles into the blank, and this is at least 420 in.
@busy:  lda HVBJOY
        lsr a
        bcs @busy
        rep #$30
        lda JOY1
        sta pad
        plx
        pla
        rti
.endproc

        .a8
        .i8
.proc _WaitForVBlank
        latch_beam
        read_line
        inc a                   ; the line that is under way counts whole
        cmp _busiest_frame
        bcc @wait
        sta _busiest_frame
@wait:  sep #$20
        inc waiting
@spin:  lda waiting             ; not wai, which would sleep on if the NMI came just before it
        bne @spin
        rts
.endproc

.proc _setScreenOn
        lda #1
        sta _oam_update_flag
        lda #$81
        sta NMITIMEN            ; read the pad in each vertical blank too
        jsr _WaitForVBlank
        lda #$0F
        sta INIDISP
        rep #$20
        stz _frame_count
        stz _lag_frames
        stz _busiest_frame
        sep #$20
        rts
.endproc

.proc _padHeld
        rep #$20
        lda pad                 ; in one instruction, so that no NMI comes between its bytes
        sep #$20
        xba
        tax
        xba
        rts
.endproc
