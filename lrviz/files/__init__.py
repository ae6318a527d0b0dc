"""Tables in; weights, tables and workspaces out. It knows no Qt."""
