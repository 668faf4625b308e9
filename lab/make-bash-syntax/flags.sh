export FLAGS=-O2
