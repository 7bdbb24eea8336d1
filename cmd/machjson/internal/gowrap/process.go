// This file runs another program so that, from outside, this process seems to be that program.

package gowrap

import (
	"os"
	"os/exec"
)

// runChild runs a command line on our standard streams, passes the caught signals on to it, and
// returns how it ended.
func runChild(line []string, caught <-chan os.Signal) (*os.ProcessState, error) {
	command := exec.Command(line[0], line[1:]...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	err := command.Start()
	if err != nil {
		return nil, err
	}
	go func() {
		for s := range caught {
			// This fails if the child has ended, and on Windows, whose console has told the child itself.
			_ = command.Process.Signal(s)
		}
	}()
	return command.Process.Wait()
}
