// Plays a round of every game, knowing the rules of none. Usage: play [URL]
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand"
	"net/http"
	"os"
	"regexp"

	croupier "example.com/party/generated/go"
)

func problem(err error) (found croupier.Problem) {
	var refusal *croupier.GenericOpenAPIError
	if errors.As(err, &refusal) {
		found, _ = refusal.Model().(croupier.Problem)
	}
	return found
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ok[T any](reply *T, _ *http.Response, err error) *T {
	check(err)
	return reply
}

func pick[T any](items []T) T { return items[rand.Intn(len(items))] }

func fewestCards(input croupier.Input) []string {
	// The part of a name that may differ.
	ignored := regexp.MustCompile(map[string]string{"rank": "[CDHS]", "suit": "[^CDHS]", "": "."}[input.GetSame()])
	alike := map[string][]string{}
	for _, card := range input.Choices {
		kind := ignored.ReplaceAllString(card, "")
		if alike[kind] = append(alike[kind], card); len(alike[kind]) == int(input.GetMin()) {
			return alike[kind]
		}
	}
	return []string{}
}

// answer gives a value that the input allows, or nil if its kind is newer than this program.
func answer(input croupier.Input) any {
	switch input.Kind {
	case "choice":
		return pick(input.Choices)
	case "seat":
		return pick(input.Seats)
	case "number":
		return input.GetMin()
	case "text":
		return append(input.Suggestions, "x")[0]
	case "split":
		return []croupier.Gift{{To: pick(input.Seats), Amount: input.GetTotal()}}
	case "cards":
		return fewestCards(input)
	}
	return nil
}

// send makes the move that action offers. It returns false if that asks for what this program cannot give.
func send(host context.Context, config *croupier.Configuration, id string, action croupier.Action) bool {
	answers := map[string]any{}
	for _, input := range action.Inputs {
		if answers[input.Field] = answer(input); answers[input.Field] == nil {
			return false
		}
	}
	body, err := json.Marshal(croupier.MoveBody{Seat: action.Seat, IfTurn: &action.Turn, AdditionalProperties: answers})
	check(err)

	// By its path, since a new game's move has no generated function.
	url := fmt.Sprintf("%s/v1/tables/%s/%s", config.Servers[0].URL, id, action.Action)
	request, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(body))
	check(err)
	request.Header.Set("Authorization", fmt.Sprint("Bearer ", host.Value(croupier.ContextAccessToken)))
	response, err := config.HTTPClient.Do(request)
	check(err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	check(err)
	if response.StatusCode != http.StatusOK {
		var refusal croupier.Problem
		check(json.Unmarshal(reply, &refusal))
		if refusal.Code != "stale_turn" { // the clock may have moved first
			log.Fatal(refusal.Detail)
		}
	}
	return true
}

// place is how far the log has been read.
type place struct {
	after int64
	check string
}

// playRound follows the log from at, moving whenever it may. It returns where the next round goes on from.
func playRound(host context.Context, client *croupier.APIClient, id string, at place) place {
	for {
		update := ok(client.EventsAPI.ListEvents(host, id).After(at.after).Check(at.check).Wait(25).Execute())
		at = place{update.NextAfter, update.GetNextCheck()}
		ended := false
		for _, event := range update.Events {
			fmt.Println(event.Text)
			ended = ended || event.RoundEnded != nil
		}
		if ended {
			return at
		}
		if update.HasMore {
			continue
		}
		actions := update.Table.Actions
		if awaited := update.Table.WaitingFor; len(awaited) > 0 { // only a seat's own view lists its private actions
			actions = ok(client.TablesAPI.GetTable(host, id).Seat(awaited[0]).Execute()).Actions
		}
		for _, n := range rand.Perm(len(actions)) {
			// Challenging at random could keep a round going for ever.
			if !actions[n].GetInterrupts() && send(host, client.GetConfig(), id, actions[n]) {
				break
			}
		}
	}
}

func main() {
	config := croupier.NewConfiguration()
	config.Servers[0].URL = "http://localhost:8000"
	if len(os.Args) > 1 {
		config.Servers[0].URL = os.Args[1]
	}
	client, anyone := croupier.NewAPIClient(config), context.Background()

	games := ok(client.GamesAPI.ListGames(anyone).Execute()).Games
	var sips croupier.SettingsChanges
	sips.SetUnit("sips")
	table := croupier.TableRequest{Game: games[0].Id, Players: []croupier.SeatRequest{{Name: "Ann"}}, Settings: &sips}
	created := ok(client.TablesAPI.CreateTable(anyone).TableRequest(table).Execute())
	host, id := context.WithValue(anyone, croupier.ContextAccessToken, created.HostToken), created.Table.Id
	fmt.Println("Table", id)

	// Ann cannot play alone. Branch on a refusal's Code, and show people its Detail.
	_, _, err := client.ActionsAPI.StartRound(host, id).Execute()
	if refusal := problem(err); refusal.Code == "not_enough_players" {
		fmt.Println("Refused:", refusal.Detail)
		for _, player := range []croupier.SeatRequest{{Name: "Bo"}, {Name: "Cy"}, {Name: "Di"}} {
			ok(client.SeatsAPI.AddSeat(host, id).SeatRequest(player).Execute())
		}
	}

	// Only what is set is sent, so the unit stays.
	var capped croupier.SettingsChanges
	capped.SetMaxDrinks(3)
	change := client.TablesAPI.ChangeTable(host, id)
	settings := ok(change.TableChanges(croupier.TableChanges{Settings: &capped}).Execute()).Table.Settings
	fmt.Printf("At most %d %s at a time.\n", settings.GetMaxDrinks(), settings.Unit)

	var at place
	for _, game := range games {
		ok(change.TableChanges(croupier.TableChanges{Game: &game.Id}).Execute())
		at = playRound(host, client, id, at)
	}
	last := ok(client.TablesAPI.GetTable(anyone, id).Execute())
	for _, seat := range last.Seats {
		totals := map[string]any{"drinks": seat.Drinks, "chips": seat.Chips, "points": seat.Points}
		for _, score := range last.Scores {
			if total, known := totals[score]; known {
				fmt.Printf("%s: %d %s\n", seat.Name, total, score)
			}
		}
	}
}
