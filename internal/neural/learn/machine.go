package learn

import (
	"errors"
	"reflect"

	"gorgonia.org/gorgonia"
)

// compile returns a function that runs an expression on gorgonia's tape machine, in the caller's goroutine.
//
// The machine's RunAll hands the work to another thread and waits for it. A slice takes a fraction of a
// millisecond, so that would cost much of it, and leave its memory in another core's cache.
func compile(expression *gorgonia.ExprGraph) (run func() error, err error) {
	machine := gorgonia.NewTapeMachine(expression)
	return wholeTape(machine.Run, machine.Prog())
}

// wholeTape gives the machine's Run all the instructions of a program. Gorgonia exports neither them nor their type.
func wholeTape[Tape any](run func(Tape) error, program any) (func() error, error) {
	field := reflect.ValueOf(program).Elem().FieldByName("instructions")
	if !field.IsValid() || field.Type() != reflect.TypeFor[Tape]() {
		return nil, errors.New("this version of gorgonia keeps its instructions elsewhere")
	}
	tape := *(*Tape)(field.Addr().UnsafePointer())
	return func() error { return run(tape) }, nil
}
