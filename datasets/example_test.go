package datasets_test

import (
	"fmt"
	"log"
	"os"

	"github.com/kingmaker/kingmaker/datasets"
	"github.com/kingmaker/kingmaker/rules"
	"github.com/kingmaker/kingmaker/rules/checkers"
)

// A game goes into a shard, and the winner's moves come back.
func Example() {
	dir, err := os.MkdirTemp("", "dataset")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	game := checkers.Game{}
	record := rules.NewRecord(game, nil)
	for _, text := range []string{"11-15", "23-19", "8-11"} {
		move, err := game.ParseMove(record.State(), text)
		if err == nil {
			err = record.Play(move)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	shard := datasets.NewShard(game, datasets.Winners, "the club evening", 0)
	shard.Add(record, rules.Win(0, "resignation"), nil)
	if err := shard.Save(datasets.ShardPath(dir, shard.First)); err != nil {
		log.Fatal(err)
	}

	files, err := datasets.List(nil, dir)
	if err != nil {
		log.Fatal(err)
	}
	if shard, err = datasets.Load(files[0].Path, game); err != nil {
		log.Fatal(err)
	}
	state := game.Start()
	for i := range shard.Len() {
		if err := state.Unpack(shard.Position(i)); err != nil {
			log.Fatal(err)
		}
		fmt.Println("ply", shard.Row(i).Ply, game.FormatMove(state, shard.Row(i).Move))
	}
	// Output:
	// ply 0 11-15
	// ply 2 8-11
}
