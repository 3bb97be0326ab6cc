// Package sim has only tests. They run the real hub, journal and SDK together on
// a simulated clock, network and disk, all driven by one seed.
//
// The scenarios read as transcripts of an evening. The simulator in random_test.go
// makes up evenings of its own, breaks things, heals them and demands agreement.
package sim
