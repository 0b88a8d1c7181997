// Package session holds an open game, and answers questions about it. Every front
// goes through it, so that the command line, the library and the page cannot disagree.
//
// # Opening a game
//
// Open (open.go) makes a Session (session.go) of a rule file, a built-in game, a graph file or a saved table.
// settings.go applies the settings that change it. words.go reads a typed position, and position.go makes one.
//
// # Answering
//
// Solve and Values (answer.go) ask each Answerer (answerer.go) in turn. There is a file for each:
// by_table.go, by_theory.go, by_pruning.go and by_search.go. weigh.go ranks the moves of a solved position,
// and line.go follows the best of them. Around all this, setup.go keeps positions with the globals that their
// start left, and hand_over.go does the work again if machine code is found to be wrong.
// by_sudden_death.go answers for sums that end with any one part, and award_draws.go gives draws to one side.
//
// A position that is plainly beyond search is offered to a Prover (beyond_search.go), such as that of package far.
// reach.go tells which are, from trials on smaller ones (reach_trial.go).
//
// Before that, by_parts.go takes a list of independent items apart, if parts_reach.go finds it too large, and
// by_period.go and period_moves.go answer for huge heaps. heap_proofs.go gives what those two have proved.
//
// Large sums in misère play go to by_quotient.go and quotient_moves.go, and those with cycles to by_smith.go.
// Quotient (quotient.go, quotient_rules.go), Genus (genus.go) and smith.go give those theories' own values.
//
// A partizan game has canonical forms instead (partizan.go). With a player to move it is answered as above, and
// by_forms.go settles its sums. dominoes.go has the pictures of Cram and Domineering, and Domineering's second rules.
//
// # Longer work
//
// Table (table.go) solves every position of a Domain (domain.go). Period (period.go) computes the Sequence
// (sequence.go) of a heap game, for the inputs of period_inputs.go: by period_kernel.go for a built-in one, and by
// period_rules.go for a rule file. Build (build.go) saves a table, and can go on from a checkpoint (resume.go).
// Graph (graph.go) lists the positions near one. progress.go and growth.go report on such work as it runs.
// spread.go has tasks solve a position in layers: spread_rounds.go is the driver's side, and spread_steps.go a task's.
// In spread_table.go they pack its table too.
//
// Package match plays a game, and package study finds and checks formulas.
package session
