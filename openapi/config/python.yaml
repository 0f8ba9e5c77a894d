# For openapi-python-client.
project_name_override: croupier-client
package_name_override: croupier_client
content_type_overrides:
  # The generator knows no image types, and would leave out the picture.
  image/png: application/octet-stream
