; The benchmark's clock: where the television's beam is.

        .p816
        .smart
        .include "hardware.inc"
        .export _beam_read, _beam_line, _beam_dot

        .bss
_beam_line: .res 2              ; from the start of the vertical blank
_beam_dot:  .res 2

        .code
.proc _beam_read
        latch_beam
        read_line
        sta _beam_line
        read_beam OPHCT
        sta _beam_dot
        sep #$20
        rts
.endproc
