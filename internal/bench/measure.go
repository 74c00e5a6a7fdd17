package bench

import (
	"context"
	"net"
	"slices"
	"time"

	"github.com/prometheus/procfs"
)

// cpuTime is the CPU that a process and its live children have used. It is 0 where there is no /proc.
func cpuTime(pid int, children bool) (used time.Duration) {
	all, _ := procfs.AllProcs()
	for _, p := range all {
		if p.PID != pid && !children {
			continue
		}
		if stat, err := p.Stat(); err == nil && (p.PID == pid || stat.PPID == pid) {
			used += time.Duration(stat.CPUTime() * float64(time.Second))
		}
	}
	return used
}

// memoryOf returns a process's resident memory, in MiB.
func memoryOf(pid int) float64 {
	p, _ := procfs.NewProc(pid)
	status, _ := p.NewStatus()
	return float64(status.VmRSS) / (1 << 20)
}

// quantile sorts the values. Where q falls between two of them, it returns their mean.
func quantile[T ~int64 | ~float64](values []T, q float64) T {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	low := values[int(q*float64(len(values)-1))]
	high := values[min(int(q*float64(len(values))), len(values)-1)]
	return (low + high) / 2
}

func medianOf[Run any](runs []Run, figure func(*Run) float64) float64 {
	values := make([]float64, len(runs))
	for i := range runs {
		values[i] = figure(&runs[i])
	}
	return quantile(values, 0.5)
}

func ms(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func freeAddress(ctx context.Context) (string, error) {
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return l.Addr().String(), l.Close()
}
