// Command c is the C library: build/sdk builds it, lamplight.h describes it.
//
// To add a function, declare it in lamplight.h and export it here with its body
// inside guard or withClient. The C compiler checks that the two agree.
package main

func main() {}
