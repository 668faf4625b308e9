section .text
zero: ret
