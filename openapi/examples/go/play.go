// Plays a round of every game, knowing the rules of none. Usage: play [URL]
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand"
	"net/http"
	"os"

	croupier "example.com/party/generated/go"
)

func problem(err error) (found croupier.Problem) {
	var refusal *croupier.GenericOpenAPIError
	if errors.As(err, &refusal) {
		found, _ = refusal.Model().(croupier.Problem)
	}
	return found
}

func ok[T any](reply *T, _ *http.Response, err error) *T {
	if err != nil {
		log.Fatal(err)
	}
	return reply
}

func pick[T any](items []T) T { return items[rand.Intn(len(items))] }

// send makes the move that action offers. It returns false if that is newer than this program.
func send(host context.Context, api *croupier.ActionsAPIService, id string, action croupier.Action) bool {
	seat := action.Seat
	switch action.Action {
	case "start":
		ok(api.StartRound(host, id).Execute())
	case "deal":
		ok(api.Deal(host, id).Execute())
	case "flip":
		ok(api.Flip(host, id).Execute())
	case "guess":
		body := croupier.GuessRequest{Seat: seat, Guess: pick(action.Choices)}
		ok(api.Guess(host, id).GuessRequest(body).Execute())
	case "give":
		gift := croupier.Gift{To: pick(action.Targets), Amount: action.GetAmount()}
		body := croupier.GiveDrinksRequest{Seat: seat, Drinks: []croupier.Gift{gift}}
		ok(api.GiveDrinks(host, id).GiveDrinksRequest(body).Execute())
	case "pass":
		body := croupier.PassCardRequest{Seat: seat, Card: action.Cards[0], To: pick(action.Targets)}
		ok(api.PassCard(host, id).PassCardRequest(body).Execute())
	case "check":
		ok(api.Check(host, id).CheckRequest(croupier.CheckRequest{Seat: seat}).Execute())
	case "call":
		ok(api.Call(host, id).CallRequest(croupier.CallRequest{Seat: seat}).Execute())
	case "fold":
		ok(api.Fold(host, id).FoldRequest(croupier.FoldRequest{Seat: seat}).Execute())
	case "bet":
		ok(api.Bet(host, id).BetRequest(croupier.BetRequest{Seat: seat, Amount: action.Min}).Execute())
	case "raise":
		body := croupier.RaiseBetRequest{Seat: seat, Amount: action.Min}
		ok(api.RaiseBet(host, id).RaiseBetRequest(body).Execute())
	default:
		return false
	}
	return true
}

// playRound follows the log from after, moving whenever it may. It returns where the next round goes on from.
func playRound(host context.Context, client *croupier.APIClient, id string, after int64) int64 {
	for {
		update := ok(client.EventsAPI.ListEvents(host, id).After(after).Wait(25).Execute())
		after = update.NextAfter
		for _, event := range update.Events {
			fmt.Println(event.Text)
			if event.RoundEnded != nil {
				return event.Seq
			}
		}
		if update.HasMore {
			continue
		}
		for _, n := range rand.Perm(len(update.Table.Actions)) {
			if send(host, client.ActionsAPI, id, update.Table.Actions[n]) {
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
		for _, player := range []croupier.SeatRequest{{Name: "Bo"}, {Name: "Cy", Bot: croupier.PtrBool(true)}} {
			ok(client.SeatsAPI.AddSeat(host, id).SeatRequest(player).Execute())
		}
	}

	// Only what is set is sent, so the unit stays.
	var capped croupier.SettingsChanges
	capped.SetMaxDrinks(3)
	change := client.TablesAPI.ChangeTable(host, id)
	settings := ok(change.TableChanges(croupier.TableChanges{Settings: &capped}).Execute()).Table.Settings
	fmt.Printf("At most %d %s at a time.\n", settings.GetMaxDrinks(), settings.Unit)

	var after int64
	for _, game := range games {
		ok(change.TableChanges(croupier.TableChanges{Game: &game.Id}).Execute())
		after = playRound(host, client, id, after)
	}
	for _, seat := range ok(client.TablesAPI.GetTable(anyone, id).Execute()).Seats {
		fmt.Printf("%s: %d %s, %d chips\n", seat.Name, seat.Drinks, settings.Unit, seat.Chips)
	}
}
