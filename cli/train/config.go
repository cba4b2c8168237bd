package train

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kingmaker/kingmaker/games"
	"github.com/kingmaker/kingmaker/internal/console"
	"github.com/kingmaker/kingmaker/internal/run/settings"
)

func flagName(key string) string { return strings.ReplaceAll(key, "_", "-") }

// settingFlags adds a flag for each setting. The function that it returns copies
// those that were given into other settings.
func settingFlags(cmd *cobra.Command, catalog games.Catalog) (apply func(*games.Settings)) {
	given := catalog[0].Settings()
	fields := settings.Fields(&given)
	for _, field := range fields {
		switch name, pointer := flagName(field.Key), field.Pointer; pointer := pointer.(type) {
		case *int:
			cmd.Flags().IntVar(pointer, name, *pointer, field.Help)
		case *float64:
			cmd.Flags().Float64Var(pointer, name, *pointer, field.Help)
		case *[]string:
			cmd.Flags().StringArrayVar(pointer, name, *pointer, strings.Replace(field.Help, "bot", "`bot`", 1))
			console.SuggestBy(cmd, name, console.Bots(catalog))
		}
	}
	return func(s *games.Settings) {
		for i, field := range settings.Fields(s) {
			if cmd.Flags().Changed(flagName(field.Key)) {
				field.CopyFrom(fields[i])
			}
		}
	}
}

// applyConfig sets the flags that a config file names and the command line does not.
func applyConfig(cmd *cobra.Command, path string) error {
	values, err := settings.ReadFile(path)
	if err != nil {
		return err
	}
	given := map[string]bool{}
	for key := range values {
		given[key] = cmd.Flags().Changed(flagName(key))
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		name := flagName(key)
		if cmd.Flags().Lookup(name) == nil || slices.Contains([]string{"config", "force", "help", "json"}, name) {
			return console.Usagef("%s: unknown key %q: the keys are the flags of 'train --help'", path, key)
		}
		items, isList := values[key].([]any)
		if !isList || cmd.Flag(name).Value.Type() != "stringArray" {
			items = []any{values[key]}
		}
		if len(items) == 0 {
			return console.Usagef("%s: %s is empty", path, key)
		}
		for _, item := range items {
			_, isText := item.(string)
			_, isNumber := item.(json.Number)
			if _, isBool := item.(bool); !isText && !isNumber && (!isBool || cmd.Flag(name).Value.Type() != "bool") {
				return console.Usagef("%s: %s must be a number or a string", path, key)
			}
			if given[key] {
				continue
			}
			if err := cmd.Flags().Set(name, fmt.Sprint(item)); err != nil {
				return console.Usagef("%s: %w", path, cmd.FlagErrorFunc()(cmd, err))
			}
		}
	}
	return nil
}
