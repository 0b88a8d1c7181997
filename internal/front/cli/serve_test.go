package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"strconv"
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

// serveRows has, for each flag of serve, what shows in the server's address or in its answer to heavy.py.
var serveRows = map[string]struct{ value, pattern string }{
	"port":    {"PORT", ":PORT/"},
	"host":    {"127.0.0.2", "//127.0.0.2:"},
	"timeout": {"1ns", `"kind": "limit"`},
	"memory":  {"1MB", `"kind": "limit"`},
}

// askServer starts serve, and gives the line that it prints and its answer to one request.
func askServer(t *testing.T, request string, args ...string) string {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	c := newConsole(newFile(t, ""), writer, writer)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer writer.Close()
		run(ctx, append([]string{"serve"}, args...), c)
	}()
	defer func() {
		stop()
		<-done
	}()
	line, _ := bufio.NewReader(reader).ReadString('\n')
	address := regexp.MustCompile(`http://\S+`).FindString(line)
	if address == "" {
		t.Fatalf("serve %v: %s", args, line)
	}
	response, err := http.Post(address+"api/solve", "application/json", strings.NewReader(request))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return line + string(answer)
}

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func TestServeObeysItsFlags(t *testing.T) {
	request := fmt.Sprintf(`{"rules": %q, "position": "5"}`, flagFiles["heavy.py"])
	without := askServer(t, request, "--port", "0")
	if !strings.Contains(without, `"outcome": "loss"`) {
		t.Fatalf("with no flag: %s", without)
	}
	for name, row := range serveRows {
		if name == "host" && runtime.GOOS == "darwin" {
			continue // its only loopback address is 127.0.0.1
		}
		port := strings.NewReplacer("PORT", freePort(t))
		args := []string{"--" + name, port.Replace(row.value)}
		if name != "port" {
			args = append(args, "--port", "0")
		}
		want := port.Replace(row.pattern)
		if with := askServer(t, request, args...); !strings.Contains(with, want) || strings.Contains(without, want) {
			t.Errorf("serve %v does not bring %s:\n%s", args, want, with)
		}
	}
}

func TestServeReadsAGraphFileAsItIsTold(t *testing.T) {
	enterFlagFolder(t)
	for flag, want := range map[string]string{"": "loss", "--columns 2,1": "win", "--direction both": "draw"} {
		args := strings.Fields("edges.txt --port 0 " + flag)
		var answer struct{ Outcome string }
		_, got, _ := strings.Cut(askServer(t, `{"position": "2"}`, args...), "\n")
		if err := json.Unmarshal([]byte(got), &answer); err != nil || answer.Outcome != want {
			t.Errorf("serve %v gives %s", args, got)
		}
	}
	for _, flag := range graphFileWords {
		for _, game := range []string{"", "nim", "take.py"} {
			line := "serve --port 0 " + game + " " + flag
			if output, code := runLine(t, line); code != exitBadInput || !strings.Contains(output, "graph file") {
				t.Errorf("%s:\n%s", line, output)
			}
		}
	}
}
