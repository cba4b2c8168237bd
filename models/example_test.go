package models_test

import (
	"fmt"
	"log"

	"github.com/kingmaker/kingmaker/models"
)

func ExampleFS() {
	entries, err := models.FS().ReadDir("checkers")
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range entries {
		fmt.Println(entry.Name())
	}
	// Output:
	// README.md
	// policy.safetensors
	// value.safetensors
}
