// This file measures the JSON work of real services, by import and as a whole program.

package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/machjson/machjson/bench/harness"
)

// These are our two entrants. The others are peers.
const byImport, wholeProgram = "by import", "whole"

var entrants = []string{byImport, wholeProgram}

// A worker is a process that does the services' work with one library. It ends when this program does.
type worker struct {
	requests *json.Encoder
	replies  *json.Decoder
	about    harness.Reply
}

func startWorker(program, library string, everywhere bool) worker {
	process := exec.Command(program, library)
	process.Stderr = os.Stderr
	w := worker{requests: json.NewEncoder(harness.Must(process.StdinPipe())), replies: json.NewDecoder(harness.Must(process.StdoutPipe()))}
	harness.Check(process.Start())
	if w.about = w.ask(harness.Request{}); w.about.Everywhere != everywhere {
		log.Fatalf("%s runs on the wrong back end: %s", program, w.about.Backend)
	}
	return w
}

func (w worker) ask(request harness.Request) (reply harness.Reply) {
	harness.Check(w.requests.Encode(request))
	harness.Check(w.replies.Decode(&reply))
	return reply
}

// runServices measures, and rewrites the table and the chart.
func runServices(args []string) {
	flags := flag.NewFlagSet("services", flag.ExitOnError)
	rounds := flags.Int("rounds", 15, "interleaved rounds per cell; the median counts")
	onlyBuild := flags.Bool("build", false, "only fill the build cache, so that the next run starts at once")
	if harness.Check(flags.Parse(args)); *rounds < 1 {
		log.Fatal("-rounds must be at least 1")
	}
	plain, hooked := program("plain.exe"), program("hooked.exe")
	harness.Run(nil, "go", "build", "-tags", "services", "-o", plain, "./services")
	harness.Run(nil, program("machjson.exe"), "go", "build", "-tags", "services", "-o", hooked, "./services")
	if *onlyBuild {
		return
	}
	workers := map[string]worker{
		"std": startWorker(plain, "std", false), "sonic": startWorker(plain, "sonic", false), "goccy": startWorker(plain, "goccy", false),
		byImport: startWorker(plain, "machjson", false), wholeProgram: startWorker(hooked, "std", true),
	}
	var cells []harness.Cell
	documents := workers["std"].about.Documents
	for _, job := range []string{"Decode", "Encode"} {
		for index, want := range documents {
			cells = append(cells, playService(workers, job, index, want, *rounds)...)
		}
	}
	printMeans("Services", cells)
	publishServices(jobsOf(cells), documents, workers[wholeProgram].about.Backend)
}

// playService races the workers whose outcome is the wanted one, and returns a cell for each of our entrants.
func playService(workers map[string]worker, job string, index int, want harness.Document, rounds int) (cells []harness.Cell) {
	var wrong []string
	field := map[string]harness.Runner{}
	for name, w := range workers {
		switch got := w.about.Documents[index]; {
		case got == want:
			field[name] = func(runs int) time.Duration {
				return w.ask(harness.Request{Job: job, Document: index, Runs: runs}).Time
			}
		case slices.Contains(entrants, name):
			log.Fatalf("%s: machjson is wrong (%s): %s", want.Name, name, got.Outcome)
		default:
			wrong = append(wrong, name)
		}
	}
	times := harness.Race(field, rounds, 15*time.Millisecond)
	for _, entrant := range entrants {
		cell := harness.Cell{Job: job + ", " + entrant, Payload: want.Name, Wrong: slices.Sorted(slices.Values(wrong))}
		cell.Score(againstPeers(times, entrant), entrant, want.Size)
		fmt.Printf("%-18s %-22s %5.2fx  MB/s: %s\n", cell.Job, cell.Payload, cell.Ratio, cell.SpeedList())
		cells = append(cells, cell)
	}
	return cells
}

// againstPeers returns the times without those of our other entrant.
func againstPeers(times harness.Times, entrant string) harness.Times {
	times = maps.Clone(times)
	maps.DeleteFunc(times, func(name string, _ []float64) bool { return name != entrant && slices.Contains(entrants, name) })
	return times
}

func publishServices(jobs []job, documents []harness.Document, backend string) {
	table, c := serviceFigures(jobs, documents)
	where := machine(backend)
	for _, cell := range jobs[0].cells {
		for _, peer := range cell.Wrong {
			where += fmt.Sprintf(" Left out for a wrong result: %s on the %s.", peer, cell.Payload)
		}
	}
	publish("whole-program", map[string]string{"services": markdown(table) + "\n" + where + "\n"}, c)
}

// serviceFigures gives each document a row, and ends with the means. It takes the two jobs of
// decoding and then those of encoding, in the order of entrants.
func serviceFigures(jobs []job, documents []harness.Document) (table [][]string, c chart) {
	c = chart{title: "Real services: speed over the fastest peer", remark: "The peers get only a change of import, which is all that they offer."}
	c.panels, table = []panel{{title: "Decode"}, {title: "Encode"}}, [][]string{{"Document", "KB"}}
	for _, d := range documents {
		c.rows, table = append(c.rows, d.Name), append(table, []string{d.Name, fmt.Sprintf("%.1f", float64(d.Size)/1e3)})
	}
	c.rows, table = append(c.rows, "Mean"), append(table, []string{"Mean", ""})
	for n, j := range jobs {
		s, format := series{name: "By import"}, "%.2f"
		if entrants[n%2] == wholeProgram {
			s.name, format = "Whole program", "**%.2f**"
		}
		table[0] = append(table[0], j.name)
		for row, cell := range slices.Concat(j.cells, []harness.Cell{{Ratio: j.mean}}) {
			s.ratios, table[row+1] = append(s.ratios, cell.Ratio), append(table[row+1], fmt.Sprintf(format, cell.Ratio))
		}
		c.panels[n/2].series = append(c.panels[n/2].series, s)
	}
	return table, c
}
