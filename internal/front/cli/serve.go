package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/front/web"
)

// usualPort is tried first, since a browser keeps the page's drafts by its address.
const usualPort = 1939

// anyPort asks the system for a free port.
const anyPort = 0

type serveFlags struct {
	config    web.Config
	port      int
	graphFile graphFileFlags
}

func serveCommand(c *console) *cobra.Command {
	s := &serveFlags{config: web.Config{Host: "127.0.0.1", Timeout: 15 * time.Second, Memory: 512 << 20}}
	cmd := &cobra.Command{
		Use:   "serve [GAME]",
		Short: "Do all this in a browser",
		Long: `Serve a page on which to write rules, solve, tabulate, find formulas and play.

Given a rule file, the page follows it as it is saved.`,
		Example: `  grundy serve
  grundy serve marbles.py --port 8000`,
		RunE: func(cmd *cobra.Command, args []string) error { return s.serve(c, cmd, unshielded(args)) },
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.StringVar(&s.config.Host, "host", s.config.Host,
		"the `ADDRESS` to listen on; anyone who can reach it can use this machine's time")
	f.Var(count[int]{&s.port, 0}, "port", fmt.Sprintf("the port (default %d, or any if that is taken)", usualPort))
	f.Var(duration{&s.config.Timeout}, "timeout", "the most time for one request")
	f.Var(size{&s.config.Memory}, "memory", "the most memory for one request (default 512MiB)")
	s.graphFile.declare(cmd)
	return cmd
}

func (s *serveFlags) serve(c *console, cmd *cobra.Command, words []string) error {
	config := s.config
	config.GraphFile = s.graphFile.options(cmd.Flags())
	graphFlags := config.GraphFile.Given()
	switch {
	case len(words) > 1:
		return diag.Inputf("serve takes one game, and no position").Fixf("type the position on the page")
	case len(words) == 1:
		config.Game = words[0]
	case len(graphFlags) > 0:
		return diag.Inputf("%v is for a graph file, and none is served", graphFlags[0]).Fixf("name one, or drop it")
	}
	server, err := web.New(cmd.Context(), config)
	if err != nil {
		return err
	}
	ports := []int{usualPort, anyPort}
	if cmd.Flags().Changed("port") {
		ports = []int{s.port}
	}
	listener, err := listenOnFirstFree(config.Host, ports)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.out, "Grundy is at %s  (Ctrl-C stops it)\n", pageAddress(config.Host, listener))
	c.out.Flush()
	return server.Serve(cmd.Context(), listener)
}

// listenOnFirstFree listens on the first of the ports that can be had.
func listenOnFirstFree(host string, ports []int) (net.Listener, error) {
	// An empty host, which an unset shell variable leaves, would mean every address of the machine.
	if host == "" {
		return nil, diag.Inputf("--host is empty").Fixf("give an address, such as 127.0.0.1, or leave --host out")
	}
	var failure error
	for _, port := range ports {
		if port > math.MaxUint16 {
			return nil, diag.Inputf("there is no port %d", port).Fixf("give a --port of at most %d", math.MaxUint16)
		}
		listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
		if err == nil {
			return listener, nil
		}
		failure = cmp.Or(errors.Unwrap(err), err)
	}
	return nil, diag.Inputf("nothing can be served there: %v", failure).Fixf("choose another --port or --host")
}

// pageAddress has the host as it was given, since the server refuses requests that use another name for it.
func pageAddress(host string, listener net.Listener) string {
	port := listener.Addr().(*net.TCPAddr).Port
	return "http://" + net.JoinHostPort(host, strconv.Itoa(port)) + "/"
}
