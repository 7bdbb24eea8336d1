//go:build services

// This file pairs other projects' types with documents from their own tests.

package main

import (
	"encoding/json"
	"strings"

	"github.com/aws/aws-lambda-go/events"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/google/go-github/v93/github"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/paulmach/orb/geojson"
	"github.com/sashabaranov/go-openai"
	"github.com/stripe/stripe-go/v82"
	apps "k8s.io/api/apps/v1"

	"github.com/machjson/machjson/bench/harness"
)

func init() {
	const lambda = "github.com/aws/aws-lambda-go"
	add[events.APIGatewayProxyRequest]("API Gateway request", harness.ModuleFile(lambda, "events/testdata/apigw-request.json"))
	add[events.SQSEvent]("SQS event", harness.ModuleFile(lambda, "events/testdata/sqs-event.json"))
	add[events.DynamoDBEvent]("DynamoDB event", harness.ModuleFile(lambda, "events/testdata/dynamodb-event.json"))
	add[openai.ChatCompletionRequest]("OpenAI chat", conversation())
	add[apps.Deployment]("Kubernetes deployment", harness.ModuleFile("k8s.io/api", "testdata/HEAD/apps.v1.Deployment.json"))
	add[github.PullRequestEvent]("GitHub pull request",
		harness.ModuleFile("github.com/go-playground/webhooks/v6@v6.4.0", "testdata/github/pull-request.json"))
	add[stripe.Invoice]("Stripe invoice", invoice())
	add[tfjson.Plan]("Terraform plan", harness.ModuleFile("github.com/hashicorp/terraform-json", "testdata/has_changes/plan.json"))
	add[openapi3.T]("OpenAPI description", harness.ModuleFile("github.com/getkin/kin-openapi", "openapi3filter/testdata/fixtures/petstore.json"))
	add[map[string]*geojson.FeatureCollection]("GeoJSON tile", harness.ModuleFile("github.com/paulmach/orb", "encoding/mvt/testdata/16-17896-24449.json"))
}

func add[T any](name string, data []byte) {
	documents = append(documents, document{name, data, func() any { return new(T) }})
}

func invoice() []byte {
	type fixtures struct {
		Resources struct{ Invoice json.RawMessage }
	}
	return harness.Parse[fixtures](harness.ModuleFile("github.com/stripe/stripe-mock@v0.203.0", "embedded/openapi/fixtures3.json")).Resources.Invoice
}

// conversation is a chat whose answers are sections of a README, with their prose, Markdown and code.
func conversation() []byte {
	request := openai.ChatCompletionRequest{Model: "model-1", Temperature: 0.7}
	sections := strings.SplitAfter(string(harness.ModuleFile("github.com/sashabaranov/go-openai", "README.md")), "</details>")
	for _, section := range sections[:min(12, len(sections))] {
		request.Messages = append(request.Messages,
			openai.ChatCompletionMessage{Role: "user", Content: "Could you show me the next example, and say what it's for?"},
			openai.ChatCompletionMessage{Role: "assistant", Content: section})
	}
	return harness.Must(json.Marshal(request))
}
