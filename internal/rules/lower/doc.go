// Package lower turns rules into a program of package ir: structured code over 64-bit registers and a flat memory.
//
// It runs the rules symbolically. Where the evaluator would compute a Python value, it emits the instructions that
// will, and goes on with a description of the result. Parameters and constant tables are folded, functions and
// generators are inlined where they are used unless they are recursive, and short tuples live in registers. Each int
// has known bounds, so most need no check for overflow.
//
// # Giving up, refusing and guessing
//
// Wherever Python would raise or need a big int, the code gives up: it leaves that one position to the evaluator.
// What cannot be lowered at all is refused, with its line, and then the evaluator takes the whole file.
//
// A pass cannot know everything when it needs it, such as the type of a variable that a loop changes. It guesses
// narrowly. When a guess turns out wrong it is widened, and the pass starts again.
//
// Each of these ends by a panic. So refuse never returns, and nor do giveUp and jump: the code after a jump that is
// always taken cannot be reached, so lowering goes on after the block that holds it.
//
// # The main types
//
//   - A lowering is one pass. Its methods emit code.
//   - A scope is a lowering at one node of the syntax, with the local variables there.
//   - A value is what an expression is known to be, and which registers hold it.
//   - A typ says how values are held in words, where several must share registers or memory.
//   - A rope is a value for a sequence that has not been built, and a stream is an iteration that has not been run.
//
// A method that takes a func usually emits code around it. The func is called while lowering, once for each copy of
// its code, and not once for each time that the code runs.
//
// # The files
//
// Read lower.go and driver.go first, then value.go and flow.go.
//
//	passes      lower.go, guesses.go, rewrites.go, giving_up.go
//	the program driver.go, read_position.go, write_move.go, write_position.go, freeze.go, boundary.go
//	            given.go, and mix.go and tagged.go for the places in a position that have no one type
//	keys        read_key.go, write_key.go, key_bits.go, key_origin.go
//	sweeps      boxed.go, cell.go, unbuilt_moves.go, find_collection.go
//	masks       universe.go, mask.go, mask_stream.go, mask_types.go, mask_operations.go
//	values      value.go, constant.go, types.go, join.go, words.go, variant.go, variant_uses.go
//	code        emit.go, flow.go, loop.go, on_demand.go
//	syntax      scope.go, stmt.go, assign.go, match.go, imports.go, tallies.go
//	            expr.go, branch.go, comprehension.go, operators.go
//	calls       call.go, definition.go, arguments.go, keywords.go, bound.go, partial.go, effects.go
//	labels      move_label.go, label_variables.go, logging.go
//	classes     class.go, construct.go, attribute.go, special.go, member.go, flag.go, object.go, instance_*.go
//	recursion   routine.go, routine_inputs.go, recursion.go, base_case.go, shared_routines.go, call_state.go
//	caches      cache.go, changes.go, memo.go, memo_copy.go, hand_memo.go, hand_memo_use.go
//	errors      try.go, raise.go, foresee.go
//	numbers     arith.go, divide.go, bits.go, float.go, long.go, long_arith.go, int_bytes.go, math_functions.go
//	comparing   compare.go, search.go, bisect.go
//	sequences   rope.go, sequence.go, slice.go, slice_step.go, array.go, vector.go
//	            list.go, set.go, set_order.go, sort.go
//	dicts       dict.go, dict_index.go, dict_new.go, dict_methods.go, dict_table.go, key_grid.go
//	Counters    counter.go, multiset.go
//	containers  deque.go, heap.go, copy.go, member_order.go
//	strings     text.go, text_methods.go, text_search.go, text_letters.go, format.go, template.go
//	iteration   stream.go, long_unrolling.go, range.go, iterators.go, zip.go, reduce.go
//	itertools   itertools.go, itertools_filters.go, itertools_listed.go, selections.go
//	tables      builtins.go and methods.go, with a row for each function and method; builtin_call.go reads them
//	            container_rows.go and library_rows.go have more rows
//
// The tests here run small programs by the interpreter of package ir. Those of package rules hold the machine code
// against the evaluator, on snippets of every feature and on random programs.
package lower
