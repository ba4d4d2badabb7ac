package queue_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tickbook/tickbook/solutions/queue"
)

func TestQueueAgreesWithASlice(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 0))
	for trial := range 200 {
		capacity, policy := 1+random.IntN(9), queue.Policy(trial%2)
		q := queue.New[int](capacity, policy)
		var model []int
		for item := range 200 {
			if random.IntN(8) == 0 {
				if got := q.Drain(nil); !slices.Equal(got, model) {
					t.Fatalf("trial %d: drained %v, want %v", trial, got, model)
				}
				model = nil
				continue
			}
			q.Push(item)
			model = append(model, item)
			if len(model) > capacity && policy == queue.DropOldest {
				model = model[1:]
			}
			model = model[:min(len(model), capacity)]
		}
	}
}

func TestRingAgreesWithAChannel(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 1))
	for trial := range 200 {
		capacity := 1 + random.IntN([]int{9, 150}[trial%2])
		ring, model := queue.NewRing[int](capacity), make(chan int, capacity)
		for item := range 2000 {
			if pushes := []int{5, 8, 2}[item/300%3]; random.IntN(10) < pushes { // it hovers, fills and empties
				room := len(model) < capacity
				if ring.Push(item) != room {
					t.Fatalf("trial %d: Push returned %t with %d of %d places taken", trial, !room, len(model), capacity)
				}
				if room {
					model <- item
				}
			} else if got, ok := ring.Pop(); ok != (len(model) > 0) || ok && got != <-model {
				t.Fatalf("trial %d: Pop returned %d, %t", trial, got, ok)
			}
		}
	}
}

func TestSteadyUseAllocatesNothing(t *testing.T) {
	q, ring := queue.New[int](4, queue.DropOldest), queue.NewRing[int](4)
	var batch []int
	allocations := testing.AllocsPerRun(100, func() {
		for item := range 6 {
			q.Push(item)
			ring.Push(item)
			ring.Pop()
		}
		batch = q.Drain(batch[:0])
	})
	if allocations != 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func TestSourceRuleFindsWhatTheQueueUses(t *testing.T) {
	source, err := parseLab()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"Queue": "a Queue", "Policy": "", "Ring": ""} {
		if got, _ := source.findWaiting(name); got != want {
			t.Errorf("%s uses %q, want %q", name, got, want)
		}
	}
}
