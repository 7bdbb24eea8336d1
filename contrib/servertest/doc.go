// Package servertest tests and times machjson inside web frameworks, through servers on loopback.
// It is a module of its own, so that users of an adapter inherit no other framework.
package servertest
