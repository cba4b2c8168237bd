// Package settings reads the tags of [games.Settings], so that its checks, flags
// and config keys all follow from the one struct. It also reads config files.
package settings

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/kingmaker/kingmaker/games"
)

// A Field is one setting.
type Field struct {
	Key, Help string
	// Fixed says that it cannot change once a run has begun.
	Fixed bool
	// Pointer is an *int, a *float64 or a *[]string.
	Pointer any

	limits string
}

// Fields lists the settings, pointing into s.
func Fields(s *games.Settings) []Field {
	var fields []Field
	for field, value := range reflect.ValueOf(s).Elem().Fields() {
		tag := field.Tag
		fields = append(fields, Field{tag.Get("json"), tag.Get("help"), tag.Get("fixed") != "", value.Addr().Interface(), tag.Get("range")})
	}
	return fields
}

// String gives the setting's value.
func (f Field) String() string { return fmt.Sprint(reflect.ValueOf(f.Pointer).Elem()) }

// CopyFrom gives the setting the value of its like in other settings.
func (f Field) CopyFrom(other Field) {
	reflect.ValueOf(f.Pointer).Elem().Set(reflect.ValueOf(other.Pointer).Elem())
}

// Check names the first setting that is out of its range.
func Check(s games.Settings) error {
	if len(s.FirstBots) == 0 {
		return errors.New("first_bots is empty")
	}
	for _, f := range Fields(&s) {
		lowText, highText, numeric := strings.Cut(f.limits, ",")
		number := func(text string) float64 {
			value, _ := strconv.ParseFloat(text, 64) // a tag, or a number just printed
			return value
		}
		if value := number(f.String()); numeric && !(value >= number(lowText) && value <= number(highText)) {
			return fmt.Errorf("%s is %s, and must be from %.10g to %.10g", f.Key, f, number(lowText), number(highText))
		}
	}
	return nil
}
