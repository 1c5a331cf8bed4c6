"""Pictures that need no theme: SVG by the script that readers run too, and PNG by resvg."""
