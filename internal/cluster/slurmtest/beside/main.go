// Command beside runs a program beside a real Slurm cluster of two nodes on 127.0.0.1, and then stops the cluster:
//
//	go run ./internal/cluster/slurmtest/beside sinfo
package main

import (
	"log"
	"os"
	"os/signal"

	"github.com/grundy-dev/grundy/internal/cluster/slurmtest"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) == 1 {
		log.Fatal("usage: beside PROGRAM [ARGUMENT...]")
	}
	cluster, err := slurmtest.Start()
	if err != nil {
		log.Fatal(err)
	}
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // Ctrl-C is for the program
	cmd := cluster.Command(os.Args[1], os.Args[2:]...)
	cmd.Stdin = os.Stdin
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	err = cmd.Run()
	cluster.Stop()
	if err != nil {
		log.Fatal(err)
	}
}
