package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/web"
)

func serveCommand(c *console) *cobra.Command {
	config, host, port := web.Config{Timeout: 15 * time.Second, Memory: 512 << 20}, "127.0.0.1", 0
	cmd := &cobra.Command{
		Use:   "serve [GAME]",
		Short: "Do all this in a browser",
		Long: `Serve a page on which to write rules, solve, tabulate, find formulas and play.

Given a rule file, the page follows it as it is saved.`,
		Example: `  grundy serve
  grundy serve marbles.py --port 8000`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				return diag.Inputf("serve takes one game, and no position").Fixf("type the position on the page")
			}
			config.Game, config.Host = cmp.Or(append(args, "")...), host
			server, err := web.New(cmd.Context(), config)
			if err != nil {
				return err
			}
			listener, err := net.Listen("tcp", net.JoinHostPort(host, fmt.Sprint(cmp.Or(port, usualPort))))
			if err != nil && !cmd.Flags().Changed("port") || port == 0 && cmd.Flags().Changed("port") {
				if err == nil {
					listener.Close()
				}
				listener, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
			}
			if err != nil {
				return diag.Inputf("nothing can be served there: %v", cmp.Or(errors.Unwrap(err), err)).Fixf("choose another --port or --host")
			}
			fmt.Fprintf(c.out, "Grundy is at http://%v/  (Ctrl-C stops it)\n", listener.Addr())
			c.out.Flush()
			return server.Serve(cmd.Context(), listener)
		},
	}
	f := cmd.Flags()
	f.StringVar(&host, "host", host, "the `ADDRESS` to listen on; anyone who can reach it can use this machine's time")
	f.Var(count[int]{&port, 0}, "port", fmt.Sprintf("the port (default %d, or any if that is taken)", usualPort))
	f.Var(duration{&config.Timeout}, "timeout", "the most time for one request")
	f.Var(size{&config.Memory}, "memory", "the most memory for one request (default 512MiB)")
	return cmd
}

const usualPort = 1939
