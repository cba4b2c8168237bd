// Package checkers holds what American checkers has beyond its rules and its encoder.
package checkers
