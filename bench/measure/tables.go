package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/machjson/machjson/bench/harness"
	"github.com/machjson/machjson/bench/model"
)

func standardCodec(name string) codec {
	return codecs[slices.IndexFunc(codecs, func(c codec) bool { return c.name == name && c.class == "std" })]
}

// A cost is what one call takes.
type cost struct{ Millis, Bytes, Objects float64 }

func costOf(calls int, work func()) cost {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	for range calls {
		work()
	}
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	n := float64(calls)
	return cost{elapsed.Seconds() * 1e3 / n, float64(after.TotalAlloc-before.TotalAlloc) / n, float64(after.Mallocs-before.Mallocs) / n}
}

// firstCalls is how a library starts on a Kubernetes Pod in a new process.
type firstCalls struct {
	Decode, Encode cost
	SlowestLater   float64 // in milliseconds, of the next 500 calls each way
}

func timeFirstCalls(library string) (f firstCalls) {
	c, p, pod := standardCodec(library), newPayload("pod", podDocument()), new(corev1.Pod)
	decode, encode := func() { *pod = corev1.Pod{}; harness.Check(c.unmarshal(p, pod)) }, func() { harness.Must(c.marshal(pod)) }
	f.Decode, f.Encode = costOf(1, decode), costOf(1, encode)
	for range 500 {
		for _, work := range []func(){decode, encode} {
			start := time.Now()
			work()
			f.SlowestLater = max(f.SlowestLater, time.Since(start).Seconds()*1e3)
		}
	}
	return f
}

func firstCallTable() [][]string {
	libraries := []string{product, "std", "goccy", "sonic"}
	runs := map[string][]firstCalls{}
	for range 9 {
		for _, library := range libraries {
			if library == "sonic" && len(runs[library]) == 3 { // it takes seconds
				continue
			}
			runs[library] = append(runs[library], harness.Parse[firstCalls](harness.Run(nil, os.Args[0], "-first-call", library)))
		}
	}
	rows := [][]string{{"Library", "First decode, ms", "First encode, ms", "Allocated by both, MB", "Slowest later call, ms"}}
	for _, library := range libraries {
		typical := func(of func(firstCalls) float64) string {
			var values []float64
			for _, f := range runs[library] {
				values = append(values, of(f))
			}
			return fmt.Sprintf("%.1f", harness.Median(values))
		}
		rows = append(rows, []string{library,
			typical(func(f firstCalls) float64 { return f.Decode.Millis }),
			typical(func(f firstCalls) float64 { return f.Encode.Millis }),
			typical(func(f firstCalls) float64 { return (f.Decode.Bytes + f.Encode.Bytes) / 1e6 }),
			typical(func(f firstCalls) float64 { return f.SlowestLater })})
	}
	return rows
}

// steadyCost is costOf after the types are compiled, the size hints have settled and the heap has grown.
func steadyCost(size int, work func()) cost {
	calls := 8 + 2<<20/size
	costOf(calls, work)
	return costOf(calls, work)
}

func allocationTable(payloads []payload) [][]string {
	rows := [][]string{{"Payload", "machjson, bytes", "goccy, bytes", "machjson, objects", "goccy, objects"}}
	for _, p := range payloads {
		var costs []cost
		for _, library := range []string{product, "goccy"} {
			c := standardCodec(library)
			costs = append(costs, steadyCost(len(p.data), func() { harness.Check(c.unmarshal(p, model.New[p.name]())) }))
		}
		whole := func(v float64) string { return fmt.Sprintf("%.0f", v) }
		rows = append(rows, []string{p.name, whole(costs[0].Bytes), whole(costs[1].Bytes), whole(costs[0].Objects), whole(costs[1].Objects)})
	}
	return rows
}

func sizeTable(payloads []payload) [][]string {
	rows := [][]string{{"Size, MB", "Decode, MB/s", "Bytes allocated per byte", "Encode, MB/s", "Bytes allocated per byte"}}
	ours, record := standardCodec(product), compact(payloads[slices.IndexFunc(payloads, func(p payload) bool { return p.name == "medium" })])
	for _, megabytes := range []int{1, 10, 100} {
		p, value := newPayload("list", repeat(record, megabytes<<20/len(record))), new([]model.Twitter)
		harness.Check(ours.unmarshal(p, value))
		row := []string{fmt.Sprint(megabytes)}
		for _, job := range []struct {
			size int
			work func()
		}{
			{len(p.data), func() { harness.Check(ours.unmarshal(p, new([]model.Twitter))) }},
			{len(harness.Must(ours.marshal(value))), func() { harness.Must(ours.marshal(value)) }},
		} {
			runtime.GC()
			c := steadyCost(job.size/50, job.work)
			row = append(row, fmt.Sprintf("%.0f", float64(job.size)/c.Millis/1e3), fmt.Sprintf("%.2f", c.Bytes/float64(job.size)))
		}
		rows = append(rows, row)
	}
	return rows
}
