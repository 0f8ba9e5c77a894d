# For openapi-python-client.
project_name_override: croupier-client
package_name_override: croupier_client
