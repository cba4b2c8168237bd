package weights

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kingmaker/kingmaker/internal/remedy"
)

// A safetensors file does not keep the order of its tensors, so only their shapes and numbers can tell it.

func (l layer) name() string {
	return strings.TrimRight(strings.TrimSuffix(l.weightName, "weight"), "._")
}

func names(layers []layer) string {
	var all []string
	for _, l := range layers {
		all = append(all, l.name())
	}
	return strings.Join(all, ",")
}

// pick puts the layers in an order that names each of them once.
func pick(layers []layer, order []string) (picked []layer, err error) {
	rest := slices.Clone(layers)
	for _, name := range order {
		if i := slices.IndexFunc(rest, func(l layer) bool { return name == l.name() || name == l.weightName }); i >= 0 {
			picked, rest = append(picked, rest[i]), slices.Delete(rest, i, i+1)
		}
	}
	if len(rest) > 0 || len(picked) < len(order) {
		return nil, fmt.Errorf("its layers are %s, and the order %s does not name each of them once", names(layers), strings.Join(order, ","))
	}
	return picked, nil
}

// chains lists the ways to go on from first through the rest, so that each layer takes what the one
// before gives. If the rest are ordered, only that way is tried.
func chains(first, rest []layer, inputs, outputs int, ordered bool) (all [][]layer) {
	if len(rest) == 0 && inputs == outputs {
		return [][]layer{first}
	}
	for i, l := range rest {
		if l.in == inputs && (i == 0 || !ordered) {
			all = append(all, chains(append(slices.Clip(first), l), slices.Concat(rest[:i], rest[i+1:]), l.out, outputs, ordered)...)
		}
	}
	return all
}

// choose takes the only order, or else the only one that follows the layers' numbers.
func choose(orders [][]layer) ([]layer, error) {
	if len(orders) == 1 {
		return orders[0], nil
	}
	numbered := slices.DeleteFunc(slices.Clone(orders), breaksNumbering)
	if len(numbered) == 1 {
		return numbered[0], nil
	}
	if len(numbered) > 1 {
		orders = numbered
	}
	return nil, remedy.OrderLayers.For(fmt.Errorf("the order of its layers is not certain, since both %s and %s fit their shapes", names(orders[0]), names(orders[1])))
}

// breaksNumbering reports whether a layer comes before one whose name differs only by a lower number.
func breaksNumbering(order []layer) bool {
	for i, l := range order {
		for _, later := range order[i+1:] {
			if digits.ReplaceAllString(l.name(), "0") == digits.ReplaceAllString(later.name(), "0") && padNumbers(l.name()) > padNumbers(later.name()) {
				return true
			}
		}
	}
	return false
}

var digits = regexp.MustCompile(`\d+`)

// padNumbers makes layer 2 sort before layer 10.
func padNumbers(name string) string {
	return digits.ReplaceAllStringFunc(name, func(number string) string { return fmt.Sprintf("%020s", number) })
}
