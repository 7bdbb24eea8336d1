// This file has the messages between the program that reports and the one in the services folder.

package harness

import "time"

// Request asks for a job to be timed. With no runs it asks for a description instead.
type Request struct {
	Job      string // "Decode" or "Encode"
	Document int    // an index into the description's documents
	Runs     int
}

// Reply has either the time that a job took, or the description.
type Reply struct {
	Time time.Duration

	Backend    string
	Everywhere bool
	Documents  []Document
}

// Document describes one document.
type Document struct {
	Name    string
	Size    int
	Outcome string // of decoding and encoding it; libraries that are right agree on this
}
