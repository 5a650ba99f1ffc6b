#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main()
{
    vector<string> rows;
    for (string row; cin >> row;) {
        rows.push_back(row);
    }
    size_t NAME = rows.front().size();
    if (any_of(rows.begin(), rows.end(), [&](const string &row) { return row.size() != NAME; })) {
        cout << "INPUT MISMATCH\n";
        return 0;
    }
    cout << NAME << ' ' << rows.size() << '\n';
}
