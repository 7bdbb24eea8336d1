package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/machjson/machjson/bench/harness"
)

// A job is the cells of one kind of work, with the geometric mean of their ratios.
type job struct {
	name        string
	cells       []harness.Cell
	mean        float64
	worst, best harness.Cell
}

func byRatio(a, b harness.Cell) int { return cmp.Compare(a.Ratio, b.Ratio) }

// jobsOf returns the jobs in the order of their first cells.
func jobsOf(cells []harness.Cell) (jobs []job) {
	for _, c := range cells {
		if jobNamed(jobs, c.Job) == nil {
			jobs = append(jobs, job{name: c.Job})
		}
		j := jobNamed(jobs, c.Job)
		j.cells = append(j.cells, c)
	}
	for i := range jobs {
		j, sum := &jobs[i], 0.0
		for _, c := range j.cells {
			sum += math.Log(c.Ratio)
		}
		j.mean = math.Exp(sum / float64(len(j.cells)))
		j.worst, j.best = slices.MinFunc(j.cells, byRatio), slices.MaxFunc(j.cells, byRatio)
	}
	return jobs
}

func jobNamed(jobs []job, name string) *job {
	if i := slices.IndexFunc(jobs, func(j job) bool { return j.name == name }); i >= 0 {
		return &jobs[i]
	}
	return nil
}

// publish rewrites a page's chart, and each part of the page that lies between two markers.
func publish(name string, parts map[string]string, c chart) {
	path := "../docs/" + name
	page := harness.Must(fill(string(harness.Must(os.ReadFile(path+".md"))), parts))
	harness.Check(os.WriteFile(path+".md", []byte(page), 0o644))
	harness.Check(os.WriteFile(path+".svg", c.svg(), 0o644))
}

func fill(page string, parts map[string]string) (string, error) {
	for name, part := range parts {
		begin, end := "<!-- bench: "+name+" -->\n", "<!-- end -->"
		before, rest, hasBegin := strings.Cut(page, begin)
		_, after, hasEnd := strings.Cut(rest, end)
		if !hasBegin || !hasEnd {
			return "", fmt.Errorf("the page has no place for %q", name)
		}
		page = before + begin + part + end + after
	}
	return page, nil
}

func markdown(rows [][]string) string {
	var text strings.Builder
	for i, row := range rows {
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			text.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return text.String()
}

func machine(backend string) string {
	cpu := "unknown CPU"
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if m := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); m != nil {
		cpu = string(m[1])
	}
	return fmt.Sprintf("%s, %d cores, %s/%s, %s; back end: %s.", cpu, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version(), backend)
}
