package main

import (
	"encoding/json"
	"errors"
	"log"
	"reflect"
	"regexp"
	"sync"
	"time"

	"github.com/machjson/machjson/bench/harness"
)

// A contender does a cell's work once. check reports whether the result is right.
type contender struct {
	name  string
	run   func() error
	check func() error
}

// contend makes a contender of some work, and of a test of its result.
func contend[T any](name string, work func() (T, error), isRight func(T) bool) contender {
	check := func() error {
		got, err := work()
		if err == nil && !isRight(got) {
			return errors.New("differs from encoding/json")
		}
		return err
	}
	return contender{name, func() error { _, err := work(); return err }, check}
}

func equalTo[T any](want T) func(T) bool {
	return func(got T) bool { return reflect.DeepEqual(got, want) }
}

func sameJSONAs(want []byte) func([]byte) bool {
	return func(got []byte) bool { return reflect.DeepEqual(decoded(got, new(any)), decoded(want, new(any))) }
}

// decoded returns the target after encoding/json has filled it, or the error.
func decoded(data []byte, target any) any {
	if err := json.Unmarshal(data, target); err != nil {
		return err
	}
	return target
}

// play measures a cell, which is one job on one payload, if the flags choose it. Only then is setUp
// called, for the size of the work and the libraries that can do it. Those whose result is right
// take part, and a wrong result of machjson's ends the run.
func play(job, payload string, setUp func() (size int, contenders []contender)) {
	if !regexp.MustCompile(*cellRE).MatchString(job + "/" + payload) {
		return
	}
	cell, field := harness.Cell{Job: job, Payload: payload}, map[string]harness.Runner{}
	size, contenders := setUp()
	for _, k := range contenders {
		if k.name != product && !regexp.MustCompile(*peerRE).MatchString(k.name) {
			continue
		}
		switch err := k.check(); {
		case err == nil:
			field[k.name] = k.time
		case k.name == product:
			log.Fatalf("%s/%s: machjson is wrong: %v", job, payload, err)
		default:
			cell.Wrong = append(cell.Wrong, k.name)
		}
	}
	if len(field) < 2 {
		return
	}
	// Every cell gets the same single race. A second chance for losses alone would bias the tables.
	cell.Score(harness.Race(field, *rounds, *slice), product, size**workers)
	log.Printf("%-40s %5.2fx  %s: %s", job+"/"+payload, cell.Ratio, speedUnit, cell.SpeedList())
	results.Cells = append(results.Cells, cell)
}

// time has each worker do the work that many times.
func (k contender) time(runs int) time.Duration {
	var wg sync.WaitGroup
	start := clock()
	for range *workers {
		wg.Go(func() {
			for range runs {
				if err := k.run(); err != nil {
					log.Fatalf("%s: %v", k.name, err)
				}
			}
		})
	}
	wg.Wait()
	return clock() - start
}
