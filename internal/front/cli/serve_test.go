package cli

import (
	"fmt"
	"net"
	"strings"
	"testing"
)

func TestServeListensWhereItIsTold(t *testing.T) {
	const loopback = "127.0.0.1"
	taken, err := listenOnFirstFree(loopback, []int{anyPort})
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	takenPort := taken.Addr().(*net.TCPAddr).Port

	if got, want := pageAddress("localhost", taken), fmt.Sprintf("http://localhost:%d/", takenPort); got != want {
		t.Errorf("the page is said to be at %s, want %s", got, want)
	}
	next, err := listenOnFirstFree(loopback, []int{takenPort, anyPort})
	if err != nil {
		t.Fatalf("a taken port is not passed over: %v", err)
	}
	next.Close()

	for _, c := range []struct {
		host  string
		ports []int
		want  string
	}{
		{loopback, []int{takenPort}, "nothing can be served there"},
		{loopback, []int{70000}, "there is no port 70000"},
		{"", nil, "--host is empty"},
	} {
		if _, err := listenOnFirstFree(c.host, c.ports); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("host %q and ports %v give %v, want %q", c.host, c.ports, err, c.want)
		}
	}
}
